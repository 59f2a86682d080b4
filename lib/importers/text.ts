/** With no BOM, and with one kind of line end. */
export const plainLines = (text: string) => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')
