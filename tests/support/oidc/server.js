// An OpenID provider on loopback that signs one subject in: node server.js PORT SUBJECT
import { OAuth2Server } from "oauth2-mock-server";

const [port, subject] = process.argv.slice(2);
const server = new OAuth2Server();
await server.issuer.keys.generate("RS256");
server.service.on("beforeTokenSigning", (token) => {
  token.payload.sub = subject;
});
// The library refuses a wrong verifier, but would let a missing one through.
server.service.on("beforeResponse", (response, request) => {
  if (!request.body.code_verifier) {
    response.statusCode = 400;
    response.body = { error: "invalid_grant" };
  }
});
await server.start(Number(port), "127.0.0.1");
