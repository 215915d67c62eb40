"""Entry points: the Lambda handlers, the web server and the command line."""
