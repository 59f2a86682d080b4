declare module '@js-joda/locale_en-us'
