/** Arcade physics moves the bodies, rx-combat decides the fight, and the sprites show what it reports. */
import * as Phaser from 'phaser';
import { filter } from 'rxjs';
import { cmd, createWorld, markers, type Clip, type Entity, type Vec } from 'rx-combat';
import { createHud, stage } from '../engines/hud';
import '../engines/page.css';
import { addArt } from './art';
import { BODY, fightersIn, headingOf, options, pace, swing } from './game';
import level from './level.json';

const [WIDTH, HEIGHT] = [level.width * level.tilewidth, level.height * level.tileheight];
const JUMP_SPEED = 250;

const world = createWorld(options);
const start = world.snapshot;

/** A Phaser animation with the clip's own frames and timing. */
function animationOf({ name, loop, frames = [] }: Clip<2>, texture: string): Phaser.Types.Animations.Animation {
  return {
    key: name,
    repeat: loop ? -1 : 0,
    frames: frames.map(({ frame, from, to }) => ({ key: texture, frame, duration: 1000 * (to - from) })),
  };
}

class Hillside extends Phaser.Scene {
  readonly #sprites = new Map<string, Phaser.Types.Physics.Arcade.SpriteWithDynamicBody>();

  create(): void {
    addArt(this.textures, WIDTH, HEIGHT);
    const walls = this.#addLevel();
    for (const fighter of fightersIn(start)) this.physics.add.collider(this.#addFighter(fighter), walls);
    this.#showEvents();

    // Both engines run at a fixed 60 Hz, so each Arcade step is followed by exactly one tick.
    const heroHeading = this.#readKeys();
    this.physics.world.on('worldstep', () => {
      for (const who of fightersIn(world.snapshot))
        this.#move(who, who.id === 'hero' ? heroHeading() : headingOf(who, world.snapshot));
      world.step();
    });

    const drawHud = createHud(world, (id) => {
      const { x, y } = this.#sprite(id);
      return { x: x / WIDTH, y: (y - BODY.height / 2 - 5) / HEIGHT };
    });
    this.events.on('render', drawHud);
  }

  #sprite(id: string) {
    return this.#sprites.get(id)!;
  }

  /** Phaser draws the map's tiles. Its walls are the few boxes that `fromTiled` merged them into. */
  #addLevel(): Phaser.Physics.Arcade.StaticGroup {
    this.add.image(0, 0, 'backdrop').setOrigin(0);
    this.cache.tilemap.add('level', { format: Phaser.Tilemaps.Formats.TILED_JSON, data: level });
    const map = this.make.tilemap({ key: 'level' });
    const tiles = map.addTilesetImage('tiles')!;
    map.createLayer('Walls', tiles);
    map.createLayer('Lava', tiles).setDepth(2);

    const walls = start
      .entities()
      .flatMap(({ position: [x, y], shape, data }) =>
        data.tiled.role === 'solid' && shape?.type === 'box' ? this.add.zone(x, y, ...shape.size) : [],
      );
    return this.physics.add.staticGroup(walls);
  }

  #addFighter({ id, position, facing, faction, timeScale }: Entity<2>) {
    const texture = faction!;
    const sprite = this.physics.add.sprite(...position, texture, 0);
    // The origin is that of the sheet's "origin" slice, from which the hitboxes are measured.
    sprite.setDisplayOrigin(24, 21).setSize(BODY.width, BODY.height).setOffset(19, 10);
    sprite
      .setCollideWorldBounds()
      .setFlipX(facing[0] < 0)
      .setDepth(id === 'hero' ? 1 : 0);
    for (const clip of start.clips()) sprite.anims.create(animationOf(clip, texture));
    sprite.anims.timeScale = timeScale;
    this.#sprites.set(id, sprite);
    return sprite;
  }

  /** Returns what to call on each tick: it jumps and swings for held keys, and says which way the hero heads. */
  #readKeys(): () => number {
    const keyboard = this.input.keyboard!;
    const keys = (...names: string[]) => {
      const all = names.map((name) => keyboard.addKey(name));
      // A tap that ends before the next tick must still count.
      let wasTapped = false;
      for (const key of all) key.on('down', () => (wasTapped = true));
      return (): boolean => {
        const isDown = wasTapped || all.some((key) => key.isDown);
        wasTapped = false;
        return isDown;
      };
    };
    const [left, right, jump, attack] = [keys('A', 'LEFT'), keys('D', 'RIGHT'), keys('W', 'UP'), keys('SPACE')];
    keyboard.on('keydown-R', () => world.restore(start));

    return () => {
      const { body } = this.#sprite('hero');
      const { alive } = world.snapshot.get('hero')!;
      if (jump() && alive && body.blocked.down) body.setVelocityY(-JUMP_SPEED);
      if (attack() && alive) world.dispatch(swing('hero'));
      return Number(right()) - Number(left());
    };
  }

  /** Tells the world where Arcade has put a fighter, and tells Arcade where it goes next. */
  #move(who: Entity<2>, heading: number): void {
    const sprite = this.#sprite(who.id);
    const { center, velocity } = sprite.body;
    const speed = pace(who, heading);
    if (speed !== 0) sprite.setFlipX(speed < 0);
    world.dispatch(
      cmd.sync(who.id, [center.x, center.y], {
        velocity: [velocity.x, velocity.y],
        facing: [sprite.flipX ? -1 : 1, 0],
      }),
    );
    sprite.setVelocityX(speed);
  }

  #showEvents(): void {
    const { animationEvent$, hit$, damage$, death$, restore$ } = world;
    animationEvent$
      .pipe(filter(({ type }) => type === 'start'))
      .subscribe(({ entity, clip }) => this.#sprite(entity).play(clip));
    animationEvent$.pipe(markers('step')).subscribe(({ entity }) => {
      const { center, bottom, blocked } = this.#sprite(entity).body;
      if (blocked.down) this.#burst([center.x, bottom - 1], 0xb8b0c8, 3);
    });
    hit$.subscribe(({ point }) => this.#burst(point, 0xffe9a3, 12));
    damage$.subscribe(({ target }) => {
      const sprite = this.#sprite(target).setTint(0xff5555);
      this.time.delayedCall(120, () => sprite.clearTint());
    });
    death$.subscribe(({ entity }) => this.#sprite(entity).play('fall'));
    // A restore cannot move Arcade's bodies, so that is the game's job.
    restore$.subscribe((snapshot) => {
      for (const { id, position, facing } of fightersIn(snapshot))
        this.#sprite(id)
          .setFlipX(facing[0] < 0)
          .body.reset(...position);
    });
  }

  #burst([x, y]: Vec<2>, colour: number, spread: number): void {
    for (let i = 0; i < spread; i++) {
      const speck = this.add.rectangle(x, y, 1, 1, colour).setDepth(3);
      const to = { x: x + Phaser.Math.Between(-spread, spread), y: y + Phaser.Math.Between(-spread, spread / 3) };
      this.tweens.add({ targets: speck, ...to, alpha: 0, duration: 300, onComplete: () => speck.destroy() });
    }
  }
}

stage.style.imageRendering = 'pixelated';

new Phaser.Game({
  parent: stage,
  width: WIDTH,
  height: HEIGHT,
  pixelArt: true,
  banner: false,
  audio: { noAudio: true },
  physics: { default: 'arcade', arcade: { fps: start.tickRate, gravity: { x: 0, y: 700 } } },
  scene: Hillside,
});
