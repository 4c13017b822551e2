import { parseArgs } from 'node:util';

const USAGE = `Usage: npm run server -- [options]
  --host 127.0.0.1            The address to listen on.
  --port 2567
  --redis redis://HOST:PORT   Shares matchmaking with the other processes that use this Redis.
  --public-address HOST:PORT  How clients reach this process. Default, with --redis: host and port.
  --replays FOLDER            Writes each room's recording there when it closes.
  --page                      Also serves the arena's page.
  --seconds 600               A match's time limit.
  --rooms 50                  The most rooms that a process hosts.`;

function wholeNumber(option: string, text: string, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new Error(`--${option} is "${text}" but must be a whole number from 1 to ${most}.`);
}

function connectionTo(text: string) {
  const url = /^rediss?:\/\/./.test(text) && URL.canParse(text) && new URL(text);
  // The value is left out of the message, since it may hold a password.
  if (!url) throw new Error('--redis must be a URL such as redis://127.0.0.1:6379.');
  return {
    host: url.hostname.replace(/^\[|]$/g, ''),
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    tls: url.protocol === 'rediss:' ? {} : undefined,
    // Colyseus subscribes while ioredis is still connecting. The check then fails, and the subscription is lost.
    enableReadyCheck: false,
  };
}

function read() {
  const { values } = parseArgs({
    options: {
      host: { type: 'string', default: '127.0.0.1' },
      port: { type: 'string', default: '2567' },
      redis: { type: 'string' },
      'public-address': { type: 'string' },
      replays: { type: 'string' },
      seconds: { type: 'string', default: '600' },
      rooms: { type: 'string', default: '50' },
      page: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  const { host, replays = null, page, help } = values;
  const redis = values.redis === undefined ? undefined : connectionTo(values.redis);
  const port = wholeNumber('port', values.port, 65535);
  if (host === '') throw new Error('--host is empty but must be an address, such as 127.0.0.1.');
  const address = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const publicAddress = values['public-address'] ?? (redis && address);
  if (publicAddress === address && ['0.0.0.0', '::'].includes(host)) {
    throw new Error(`--host is ${host}, which no client can dial. With --redis, give --public-address too.`);
  }
  const [seconds, rooms] = [wholeNumber('seconds', values.seconds, 3600), wholeNumber('rooms', values.rooms, 10_000)];
  return { host, port, address, publicAddress, redis, replays, seconds, rooms, page, help };
}

/** The command line's settings. Prints the usage and exits if they are bad, or on `--help`. */
export function readSettings() {
  try {
    const settings = read();
    if (!settings.help) return settings;
    console.log(USAGE);
    process.exit(0);
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : error}\n${USAGE}`);
    process.exit(2);
  }
}
