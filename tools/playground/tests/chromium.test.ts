import { testPage } from './page';

testPage('chromium');
