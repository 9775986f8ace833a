name: uploads
description: Mistakes that the compiler and the preview accept.
runtime: python
options:
  # A Rotating expires only during a refresh.
  refresh: always
