"""Rating studies: several people rate a sample of questions blind, then settle their differences."""
