import { App } from './app';
import { examples } from './catalog';
import { listenToKeys } from './ui/keys';
import { mountPage } from './ui/page';

const addressed = () => examples.find(({ id }) => `#${id}` === location.hash);

const app = new App(addressed() ?? examples[0]!);
mountPage(app, document.body);
listenToKeys(app);

// The address names the scene, so that it can be linked to.
addEventListener('hashchange', () => app.show(addressed() ?? app.example));
app.change$.subscribe(() => {
  if (!app.example.dropped && addressed() !== app.example) history.replaceState(null, '', `#${app.example.id}`);
});

addEventListener('beforeunload', (event) => app.hasUnexportedEdits && event.preventDefault());

let previous: number | undefined;
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  app.frame((now - (previous ?? now)) / 1000);
  previous = now;
});
