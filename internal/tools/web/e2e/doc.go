// Package e2e tests the browser client from end to end: it runs the commands in
// this process, and drives their pages in headless Chromium.
//
// The tests look for Chromium or Chrome on the PATH, or in $LOCKSTEP_BROWSER,
// and skip without one. They also skip under -short.
package e2e
