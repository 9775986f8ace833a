name: lost-region
description: A preview that replaces every bucket, on one machine only.
runtime: nodejs
