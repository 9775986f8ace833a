name: uploads
description: Mistakes that the compiler and the preview accept.
runtime: go
options:
  # A Rotating expires only during a refresh.
  refresh: always
