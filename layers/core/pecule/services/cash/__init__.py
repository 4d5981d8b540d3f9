"""What a business does at the cash desk."""
