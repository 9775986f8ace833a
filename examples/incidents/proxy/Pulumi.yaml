name: proxy
description: A sound program that dies in CI, behind a proxy.
runtime: nodejs
