"""The optional language model: relevance, and the document rules that need understanding."""
