export { navigation, type Navigation, type NavigationOptions } from './navigation';
