export default { cases: [{ check: '{ id root; }', is: 'ok' }] };
