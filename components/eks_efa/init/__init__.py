"""Makes a new Pulumi project for one instance type and region."""
