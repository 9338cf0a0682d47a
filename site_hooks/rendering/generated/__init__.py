"""Pages that another generator rendered, brought into the shape that the reader takes."""
