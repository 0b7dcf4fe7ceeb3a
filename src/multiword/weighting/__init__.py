"""Words and terms as the columns of a matrix, weighted by how they spread over documents."""
