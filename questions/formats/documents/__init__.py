"""PDF, Word, PowerPoint, HTML, Markdown and text files, alone or inside an export."""
