"""OLI Torus projects."""
