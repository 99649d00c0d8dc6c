# The relay alone. From the repository's root:
#
#   docker build -f deploy/Dockerfile -t lockstep-relay .
#   docker run -p 7777:7777/udp -p 7777:7777/tcp -e LOCKSTEP_TICKET_KEY \
#     -e LOCKSTEP_ADVERTISE=relay.example.com --stop-timeout 660 lockstep-relay
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /lockstep ./cmd/lockstep

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /lockstep /lockstep
USER 65532:65532
ENV LOCKSTEP_LISTEN=:7777 LOCKSTEP_HTTP=:9090 LOCKSTEP_LOG_FORMAT=json
EXPOSE 7777/udp 7777/tcp 9090/tcp
ENTRYPOINT ["/lockstep", "relay"]
