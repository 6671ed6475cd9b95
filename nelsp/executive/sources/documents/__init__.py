"""The one reader of documents: Markdown, HTML, DOCX and PDF become blocks with their places."""
