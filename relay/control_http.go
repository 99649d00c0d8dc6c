package relay

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

const maxOrderBytes = 256 << 10

// serveOrder takes a backend's order, with a control ticket for its room as the bearer token.
func (s *Service) serveOrder(w http.ResponseWriter, request *http.Request) {
	room, action := request.PathValue("room"), request.PathValue("action")
	if !slices.Contains([]string{"end", "call-off", "kick", "command"}, action) {
		http.Error(w, "the actions are end, call-off, kick and command", http.StatusNotFound)
		return
	}
	if err := s.authorize(request.Header.Get("Authorization"), room); err != nil {
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, err.Error(), http.StatusUnauthorized)
		return
	}
	var o order
	decoder := json.NewDecoder(http.MaxBytesReader(w, request.Body, maxOrderBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&o); err != nil && !errors.Is(err, io.EOF) {
		http.Error(w, "the body is not an order: "+err.Error(), http.StatusBadRequest)
		return
	}
	o.Room, o.Action = room, action
	switch err := s.order(request.Context(), o); {
	case err == nil:
		w.WriteHeader(http.StatusNoContent)
	case errors.Is(err, ErrNoRoom):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, ErrNotNow):
		http.Error(w, err.Error(), http.StatusConflict)
	case errors.Is(err, ErrInvalid):
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

func (s *Service) authorize(header, room string) error {
	scheme, token, _ := strings.Cut(header, " ")
	if s.ticketKeys.Load() == nil {
		return errors.New("this relay has no ticket key, so it takes no orders")
	}
	if !strings.EqualFold(scheme, "Bearer") {
		return errors.New("an order needs a control ticket, as its bearer token")
	}
	ticket, err := s.checkTicket(token, time.Now())
	switch {
	case err != nil:
		return err
	case !ticket.Control:
		return errors.New("the ticket is a player's, and an order needs one with the control claim")
	case ticket.Room != AnyRoom && ticket.Room != room:
		return errors.New("the ticket is for another room")
	}
	return nil
}
