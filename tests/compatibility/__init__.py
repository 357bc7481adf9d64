"""What must keep working from one release to the next. docs/compatibility.md is its manual."""
