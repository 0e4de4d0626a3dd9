"""What project.yml runs in a clone. None of it is in the wheel."""
