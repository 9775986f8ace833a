runtime: nodejs
description: Stops provider mistakes before they replace or wedge infrastructure.
