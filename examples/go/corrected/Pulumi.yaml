name: uploads
description: The unsafe example with its mistakes corrected.
runtime: go
options:
  # A Rotating expires only during a refresh.
  refresh: always
