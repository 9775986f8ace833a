# Whoever deployed this stack had AWS_REGION set, so nobody missed aws:region.
config: {}
