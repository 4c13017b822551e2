/** Loaded before the example server, to break a room whose `fault` option names a way. */
import { RaidRoom } from '../../examples/server/room';

const { onCreate } = RaidRoom.prototype;

RaidRoom.prototype.onCreate = function (settings) {
  onCreate.call(this, settings);
  const { fault } = settings as { fault?: string };
  const fail = () => {
    throw new Error(`planted in ${fault}`);
  };
  const isDue = () => this.state.tick > 30;
  const { broadcast } = this;
  if (fault === 'snapshot$') {
    // The room's subscriber is the only code that reads the time limit.
    Object.defineProperty(settings, 'seconds', { get: () => (isDue() ? fail() : 600) });
  } else if (fault === 'event') {
    this.broadcast = (type, ...rest) => (type === 'event' && isDue() ? fail() : broadcast.call(this, type, ...rest));
  } else if (fault === 'patch') {
    this.onBeforePatch = () => void (isDue() && fail());
  } else if (fault === 'rare patches') {
    this.patchRate = 60_000;
  } else if (fault === 'state') {
    const { keys } = this.state.fighters;
    this.state.fighters.keys = () => (isDue() ? fail() : keys.call(this.state.fighters));
  }
};
