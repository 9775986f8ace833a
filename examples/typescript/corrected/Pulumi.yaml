name: uploads
description: The unsafe example with its four mistakes corrected.
runtime: nodejs
options:
  # A Rotating expires only during a refresh.
  refresh: always
