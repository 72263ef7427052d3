//! The real app, driven through its accessibility tree. The harness also fails on any input that has no label.

mod authoring;
mod designing;
mod evening;
mod exploring;
mod exporting;
mod history;
mod investigating;
mod making;
mod modelling;
mod revising;
mod solving;
mod window;
mod writing;
