"""Canvas course and quiz exports, and Common Cartridge 1.1 to 1.3."""
