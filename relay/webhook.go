package relay

import (
	"bytes"
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	minWebhookKeyBytes = 24
	maxWebhookBytes    = 1 << 20
	// webhookTolerance is how old a request may be. Each try is signed afresh.
	webhookTolerance = 5 * time.Minute
)

// A Webhook posts events to a backend, signed by the Standard Webhooks scheme, and reads them there.
type Webhook struct {
	// URL is where Post sends them.
	URL string
	// Keys each sign every request, so that a backend can change from one to the next. A key
	// is "whsec_" and at least 24 bytes in base64, or else at least 24 characters of any text.
	Keys []string
	// Client defaults to one that follows no redirects.
	Client *http.Client
}

var webhookClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Check returns what is wrong with the URL or the keys, before any event is waiting for them.
func (w Webhook) Check() error {
	if to, err := url.Parse(w.URL); err != nil || to.Scheme != "http" && to.Scheme != "https" || to.Host == "" {
		return errors.New("the webhook's URL must start with http:// or https://, and name a host")
	}
	_, err := w.signatures("", "", nil)
	return err
}

// signatures has one for each key. A key without the prefix signs as the text that it is. The
// scheme's libraries decode such a key if they can, so it then signs in that form too.
func (w Webhook) signatures(id, timestamp string, body []byte) (signatures []string, _ error) {
	if len(w.Keys) == 0 {
		return nil, errors.New("a webhook needs a key")
	}
	sign := func(key []byte) {
		mac := hmac.New(sha256.New, key)
		mac.Write(fmt.Appendf(nil, "%s.%s.%s", id, timestamp, body))
		signatures = append(signatures, "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	}
	for _, key := range w.Keys {
		encoded, prefixed := strings.CutPrefix(key, "whsec_")
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		usable := err == nil && len(decoded) >= minWebhookKeyBytes
		if prefixed && !usable || len(key) < minWebhookKeyBytes {
			return nil, fmt.Errorf("a webhook's key must be whsec_ and at least %d bytes in base64, or that much of other text", minWebhookKeyBytes)
		}
		if !prefixed {
			sign([]byte(key))
		}
		if usable {
			sign(decoded)
		}
	}
	return signatures, nil
}

// Post sends one event, and fails unless the answer's status is 2xx. It suits [Options.OnEvent].
func (w Webhook) Post(ctx context.Context, event Event) error {
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	timestamp := strconv.FormatInt(time.Now().Unix(), 10)
	signatures, err := w.signatures(event.ID, timestamp, body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return errors.New("the webhook's URL is malformed")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Webhook-Id", event.ID)
	request.Header.Set("Webhook-Timestamp", timestamp)
	request.Header.Set("Webhook-Signature", strings.Join(signatures, " "))
	response, err := cmp.Or(w.Client, webhookClient).Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err // The URL may hold a secret, and this goes to the log.
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, io.LimitReader(response.Body, maxWebhookBytes)) // so that the connection serves again
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the backend answered with status %d", response.StatusCode)
	}
	return nil
}

// Read returns the event of a request, if one of the keys signed it in the last five minutes.
// The same event may come again, so apply each ID once.
func (w Webhook) Read(request *http.Request) (event Event, err error) {
	body, err := io.ReadAll(io.LimitReader(request.Body, maxWebhookBytes))
	if err != nil {
		return event, err
	}
	timestamp := request.Header.Get("Webhook-Timestamp")
	wanted, err := w.signatures(request.Header.Get("Webhook-Id"), timestamp, body)
	if err != nil {
		return event, err
	}
	signed := false
	for given := range strings.FieldsSeq(request.Header.Get("Webhook-Signature")) {
		for _, signature := range wanted {
			signed = signed || hmac.Equal([]byte(given), []byte(signature))
		}
	}
	if !signed {
		return event, errors.New("the request is not signed with the webhook's key")
	}
	if seconds, err := strconv.ParseInt(timestamp, 10, 64); err != nil || time.Since(time.Unix(seconds, 0)).Abs() > webhookTolerance {
		return event, errors.New("the request's timestamp is more than five minutes from now")
	}
	err = json.Unmarshal(body, &event)
	return event, err
}
