"""The pages: thin views over the apps' ``api.py``."""
