"""What an operator needs beside the site: probes, metrics, checks and backups."""
