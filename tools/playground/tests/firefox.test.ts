import { testPage } from './page';

testPage('firefox-esr');
