"""OLI's XML course packages."""
