// Package relay is a service of many rooms, each with a lobby and a match. It
// holds no game code, so one deployment serves any game.
//
//   - [New] starts the service on a listener, such as that of package auto.
//   - [Ticket] lets a matchmaker decide who enters, when [Options.TicketKey] is set.
//   - [Booking], in a ticket, fixes a match. [Options.OnEvent] and [Webhook] tell a backend its result.
//   - [Verify] settles a result that the players did not agree, and [Service.End] and its kin give orders.
//   - [Limits] bound what any client can cost.
//   - [Service.Handler] serves /healthz, /livez and /metrics.
//   - [Service.Drain] hands the rooms over, or lets them finish, before a shutdown.
//   - [Options.NewMatch] puts a simulating server in each room instead.
//
// Package lobby is the client, package cluster joins relays together, and
// package webrtc connects a room's peers directly. docs/relay.md covers
// deployment.
package relay
