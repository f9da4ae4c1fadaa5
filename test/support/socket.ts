import { createHash } from 'node:crypto';

/** The constant of RFC 6455's handshake. */
const HANDSHAKE = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const TEXT_FRAME = 0x81;

/** A route that opens a WebSocket, and calls `answer` on each text that comes. It can send short texts only. */
export const socketThat =
  (answer) =>
  (_response, { socket, headers }) => {
    const accept = createHash('sha1')
      .update(headers['sec-websocket-key'] + HANDSHAKE)
      .digest('base64');
    socket.write(
      `HTTP/1.1 101 \r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`,
    );
    const send = (text) => socket.write(Buffer.from([TEXT_FRAME, text.length, ...Buffer.from(text)]));
    socket.on('data', ([first]) => (first === TEXT_FRAME ? answer(send) : socket.end()));
    socket.on('error', () => socket.destroy());
  };
