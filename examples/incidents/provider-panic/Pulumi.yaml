name: provider-panic
description: An update that ends in EOF, and an environment that times out.
runtime: nodejs
