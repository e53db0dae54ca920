"""The REST API: thin views over the same ``api`` modules as the pages."""
