"""What is asked, and what each choice would do."""
