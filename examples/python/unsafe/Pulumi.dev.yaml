# No aws:region, so the default provider takes its region from whoever runs Pulumi.
config:
  uploads:team: storage
