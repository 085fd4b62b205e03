mod arrays;
pub mod corpus;
pub mod sources;
