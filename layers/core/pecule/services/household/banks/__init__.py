"""Connected banks: consents, and reading their accounts."""
