import { expect, test } from 'vitest'
import { numbered } from '../../test/api'
import { useSyncs } from '../../test/syncs'

const newSync = useSyncs()

test.each([[['id']], [[]]])('replacing one partition of a thousand reads none of the others (key: %j)', async (key) => {
  const table = { name: 'items', key, partition: { ds: '{{ run.date }}' }, retention: 'P3650D' }
  let data = numbered(1, 50)
  const sync = await newSync({ table }, () => data)
  await sync.run({ date: '2024-01-01' })
  await sync.sql('INSERT INTO shop.items (ds, id) SELECT ds - n, id FROM shop.items, generate_series(1, 999) n')
  const counters = 'SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relid = NEW.relation'
  // The last thing that publishing a table does is to record it, in the same transaction.
  await sync.sql(`CREATE TABLE shop.reads (count bigint);
    CREATE FUNCTION shop.count() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO shop.reads ${counters}; RETURN NULL; END';
    CREATE OR REPLACE TRIGGER count AFTER UPDATE ON _inlet.tables FOR EACH ROW EXECUTE FUNCTION shop.count()`)
  data = numbered(11, 60)
  await sync.run({ date: '2024-01-01' })
  const [reads] = await sync.rows('SELECT count FROM shop.reads')
  expect(Number(reads)).toBeGreaterThan(49)
  expect(Number(reads)).toBeLessThan(2000)
  expect(await sync.rows('SELECT count(*), max(id) FROM shop.items')).toEqual(['50000|60'])
})
