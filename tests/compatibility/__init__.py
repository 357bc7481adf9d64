"""What must keep working from one release to the next. docs/building/compatibility.md is its manual."""
