name: uploads
description: The unsafe example with its mistakes corrected.
runtime: java
