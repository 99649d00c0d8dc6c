// Package sourcecheck has the tests of the rules about our own source that the linter cannot express.
package sourcecheck
