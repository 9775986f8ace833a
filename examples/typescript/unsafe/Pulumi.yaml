name: uploads
description: Four mistakes that the type checker accepts.
runtime: nodejs
options:
  # A Rotating expires only during a refresh.
  refresh: always
