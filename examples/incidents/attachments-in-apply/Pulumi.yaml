name: attachments-in-apply
description: Role attachments that are replaced on every run.
runtime: nodejs
