config:
  aws:region: eu-west-1
  uploads:team: storage
