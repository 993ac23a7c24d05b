"""What is compared: runs, files and uploads, their differences, and people's judgments."""
