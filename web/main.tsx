import { render } from 'preact';
import { App } from './app.tsx';
import { handleNavigation } from './location.ts';
import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/views.css';
import './styles/graph.css';
import './styles/part.css';
import './styles/desk.css';
import './views/order/order.css';

handleNavigation();
render(<App />, document.body);
