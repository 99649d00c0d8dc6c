// Package e2e tests the browser client from end to end: it runs the commands in
// this process, and drives their pages in headless Chromium and, with -firefox, in Firefox.
//
// The tests look for the browsers on the PATH, or in $LOCKSTEP_BROWSER and
// $LOCKSTEP_FIREFOX, and skip those that are absent. They also skip under -short.
package e2e
