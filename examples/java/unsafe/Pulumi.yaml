name: uploads
description: Mistakes that the compiler and the preview accept.
runtime: java
