name: expired-rotation
description: A stack whose every refresh fails once its rotation expires.
runtime: nodejs
options:
  refresh: always
